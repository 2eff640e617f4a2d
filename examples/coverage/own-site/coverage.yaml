schema: coverage/1
package: primes
kind: library
compute:
  - cluster: kestrel # lean-pkg-sites/kestrel.yaml
    jobs:
      - slurm-4242 # a lower-tier receipt
      - slurm-4250 # a sealed comparator receipt
