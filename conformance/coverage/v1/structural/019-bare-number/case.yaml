compute:
  - cluster: easley
    jobs:
      - "77"
