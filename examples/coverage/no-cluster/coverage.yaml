# With no `compute`, no site is credited and the README may mention none.
schema: coverage/1
package: primes
kind: library
