specVersion: v2
kind: LISTING
metadata:
  slug: notes
spec:
  itemType: BLUEPRINT
  displayName: Notes
  summary: A place to keep notes.
  category: PRODUCTIVITY
  lifecycleStage: STABLE
  overview: '```

    <script>

    ```

    '
  gettingStarted: '`<b>` &amp; <https://notes.example>'
