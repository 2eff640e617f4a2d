compute:
  - cluster: github-actions
    jobs:
      - gha-5-1
