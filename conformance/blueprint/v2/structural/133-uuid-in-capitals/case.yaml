specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    web:
      componentRef: 7C9E6679-7425-40DE-944B-E07FC1F90AE7
      revision: 1
