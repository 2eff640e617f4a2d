schema: coverage/1
package: primes
kind: library
compute:
  - cluster: easley
    jobs: [slurm-4242]
