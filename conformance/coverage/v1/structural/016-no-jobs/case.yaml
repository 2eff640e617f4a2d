compute:
  - cluster: easley
    jobs: []
