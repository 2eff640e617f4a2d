compute:
  - cluster: kestrel
    jobs:
      - gha-5-1
