# Read by generator.py, which adds the title, the pages and their navigation.
use_directory_urls: false
theme:
  name: material
  font: false
  favicon: assets/icon.svg
  icon:
    logo: material/file-check-outline
  features:
    - content.code.copy
    - navigation.footer
    - navigation.prune
    - navigation.sections
    - navigation.tabs
    - navigation.top
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme)"
      primary: custom
      accent: custom
      toggle: {icon: material/brightness-auto, name: Switch to light}
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-sunny, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Follow the system}
plugins:
  - search:
      # Not at an underscore, so that a code is one word. A query is always split at a hyphen.
      separator: '[\s\-,.:;!?=/()\[\]{}"`]+'
  - offline
extra:
  # Unless a file of this name is given, the offline plugin loads one from a CDN.
  polyfills: [assets/iframe-worker.js]
extra_css: [assets/site.css]
extra_javascript: [assets/reveal.js]
