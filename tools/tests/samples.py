"""Small valid documents for tests to spoil."""

LISTING = """\
specVersion: v1
kind: LISTING
metadata:
  slug: notes
  version: 1
spec:
  listingKind: BLUEPRINT
  displayName: Notes
  summary: Shared notes.
  category: PRODUCTIVITY
  lifecycleStage: BETA
"""

COMPONENT = """\
specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/notes:2.1
"""

BLUEPRINT = """\
specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    app:
      component: ./components/app.yaml
      size: general.standard.small
"""

ITEM = {
    "notes/blueprint.yaml": BLUEPRINT,
    "notes/listing.yaml": LISTING,
    "notes/components/app.yaml": COMPONENT,
}

LISTING_V2 = """\
specVersion: v2
kind: LISTING
metadata:
  slug: notes
spec:
  itemType: BLUEPRINT
  displayName: Notes
  summary: Shared notes.
  category: PRODUCTIVITY
  lifecycleStage: BETA
"""

COMPONENT_V2 = """\
specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    source:
      image: example/notes:2.1
"""

BLUEPRINT_V2 = """\
specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    app:
      componentRef: ./components/app.yaml
      compute:
        profile: general.standard.small
"""

ITEM_V2 = {
    "notes/blueprint.yaml": BLUEPRINT_V2,
    "notes/listing.yaml": LISTING_V2,
    "notes/components/app.yaml": COMPONENT_V2,
}
