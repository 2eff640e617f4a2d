specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    security:
      sysctls:
        kernel.shm_rmid_forced: "-1"
        net.core.somaxconn: "1  2"
        net.ipv4.ip_local_port_range: "1 "
        net.ipv4.ip_unprivileged_port_start: "11111111111111111111111111111111111111111111111111111111111111111"
