# A blueprint item, with pictures.
specVersion: v2
kind: LISTING
metadata:
  slug: status-page
spec:
  itemType: BLUEPRINT
  displayName: Status Page
  summary: Tell your users what is up, and what is not.
  category: OBSERVABILITY
  lifecycleStage: STABLE
  overview: |
    Checks your services each minute, and keeps a public history of incidents.

    ![The list of incidents](media/incidents.png)
  homepageURL: https://status-page.example.org
  supportURL: mailto:help@example.org
  license: Apache-2.0
  icon: media/icon.png
  screenshots:
    - file: media/incidents.png
      caption: Last week's incidents
