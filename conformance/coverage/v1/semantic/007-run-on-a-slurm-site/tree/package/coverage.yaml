compute:
  - cluster: easley
    jobs:
      - gha-5-1
