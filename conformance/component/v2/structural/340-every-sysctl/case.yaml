specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    security:
      sysctls:
        kernel.shm_rmid_forced: "1"
        net.core.somaxconn: "1111111111111111111111111111111111111111111111111111111111111111"
        net.ipv4.ip_local_port_range: "1024 65535"
        net.ipv4.ip_unprivileged_port_start: "1"
        net.ipv4.ping_group_range: "1"
        net.ipv4.tcp_fin_timeout: "1"
        net.ipv4.tcp_keepalive_intvl: "1"
        net.ipv4.tcp_keepalive_probes: "1"
        net.ipv4.tcp_keepalive_time: "1"
        net.ipv4.tcp_syncookies: "1"
