package: primes
