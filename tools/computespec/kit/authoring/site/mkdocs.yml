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
  - search
extra:
  # These come before the theme's own script.
  polyfills: [assets/search.js, assets/search-box.js]
extra_css: [assets/site.css]
extra_javascript: [assets/reveal.js]
