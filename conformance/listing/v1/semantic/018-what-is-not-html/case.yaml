specVersion: v1
kind: LISTING
metadata:
  slug: notes
  version: 1
spec:
  listingKind: BLUEPRINT
  displayName: Notes
  summary: A place to keep notes.
  category: PRODUCTIVITY
  lifecycleStage: STABLE
  description: |
    Use `<b>`, &lt;b&gt; or \<b>, as long as a < b.

    ```html
    <script>run()</script>
    ```

        <div>indented</div>

    > - ~~~
    >   <p>
    >   ~~~
