{
  "specVersion": "v2",
  "kind": "LISTING",
  "metadata": {
    "slug": 9007199254740992
  },
  "spec": {
    "itemType": "BLUEPRINT",
    "displayName": "Notes",
    "summary": "A place to keep notes.",
    "category": "PRODUCTIVITY",
    "lifecycleStage": "STABLE"
  }
}
