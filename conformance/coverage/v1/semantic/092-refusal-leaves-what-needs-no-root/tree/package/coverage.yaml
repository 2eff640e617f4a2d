compute:
  - cluster: easley
    jobs:
      - gha-1-1
