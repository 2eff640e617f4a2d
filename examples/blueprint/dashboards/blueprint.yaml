# A published database, and one local component that two nodes share.
specVersion: v1
kind: BLUEPRINT
metadata:
  slug: dashboards
  version: 1
spec:
  components:
    db:
      component: 7c9e6679-7425-40de-944b-e07fc1f90ae7
      componentVersion: 6
      size: storage.performance.medium
      advanced:
        storageMinIops: 8000
    staff:
      component: ./viewer.yaml
      size: compute.standard.medium
      connections:
        databaseUrl: {fromRole: db, fromOutput: url}
    guests:
      component: ./viewer.yaml
      size: general.standard.small
      connections:
        databaseUrl: {fromRole: db, fromOutput: readOnlyUrl}
