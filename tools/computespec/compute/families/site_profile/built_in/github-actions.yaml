# Only a run that GitHub has confirmed can fill in {runs}, so an offline tool prints no sentence.
schema: site-profile/1
name: github-actions
title: GitHub Actions
url: https://docs.github.com/en/actions
acknowledgement: >-
  Verification ran on [GitHub Actions](https://docs.github.com/en/actions) hosted runners ({runs}).
mention: GitHub Actions
mention_pattern: Verification\s+ran\s+on\s+\[?GitHub\s+Actions
scheduler: github-actions
