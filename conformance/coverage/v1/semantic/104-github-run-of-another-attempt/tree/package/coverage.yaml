compute:
  - cluster: github-actions
    jobs:
      - gha-5-10
      - gha-5-1
