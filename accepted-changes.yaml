# Reviewed changes to this specification, as `id: reason`. docs/releases.md explains them.
'core: CORE-ROOT-001 reworded 74c43ddacd': editorial. It is worded as the permission that it is.
'core/v2: CORE-ROOT-001 reworded e11f848a35': editorial. It is worded as the permission that it is.
'core/v2: CORE-PLACEHOLDER-002 reworded d31d2f0638': It accepts more, the namespace `exports`.
'blueprint/v2: BP-TEMPLATE-002 reworded 8eeff688bf': It accepts more, the properties of an import.

# Only a clone without the history needs these, since it cannot ask the released rules.
'blueprint/v2: the case semantic-378-import-bound-whole is new':
  2.0.0 refused it too, as it did every placeholder of the namespace `exports`.
'blueprint/v2: the case semantic-379-import-bound-whole-to-an-unseen-node is new':
  2.0.0 refused it too, as it did every placeholder of the namespace `exports`.
'blueprint/v2: the case semantic-388-whole-import-in-a-template is new':
  2.0.0 refused it too, as it did every placeholder of the namespace `exports`.
'blueprint/v2: the case semantic-389-public-property-in-a-template is new':
  2.0.0 refused it too, as it did every placeholder of the namespace `exports`.
'blueprint/v2: the case semantic-390-import-property-in-a-template-in-another-case is new':
  2.0.0 refused it too, as it did every placeholder of the namespace `exports`.
'blueprint/v2: the case semantic-391-more-after-an-import-property is new':
  2.0.0 refused it too, as it did every placeholder of the namespace `exports`.

'blueprint/v2: BP-DEP-001 reworded d2c8a4cecc': editorial. It names what it referred to.
'blueprint/v2: BP-DEP-002 reworded e904947e5b': editorial. It names what it referred to.
'blueprint/v2: BP-SIZE-001 reworded d8307ffc38': editorial. It names what it referred to.
'blueprint/v2: BP-ACCESS-011 reworded d88891b2f3': editorial. It names what it referred to.
'blueprint/v2: BP-ACCESS-013 reworded ee2626f0ba': editorial. It names what it referred to.
'blueprint/v2: BP-MOUNT-003 reworded ecac5da7fa': editorial. It names what it referred to.
'blueprint/v2: BP-BIND-002 reworded ea90f1af7e': editorial. It names what it referred to.
'blueprint/v2: BP-TEMPLATE-004 reworded 1427d605db': editorial. It names what it referred to.
'blueprint/v2: BP-SECRET-001 reworded a622928e2f': editorial. It names what it referred to.
'blueprint/v2: BP-SECRET-004 reworded be2fdd91aa': editorial. It names what it referred to.
'blueprint/v2: BP-SECRET-005 reworded 7ec33d6a9c': editorial. It names what it referred to.
'component/v2: COMP-SRC-006 reworded 05c99d533b': editorial. It names what it referred to.
'component/v2: COMP-JOB-002 reworded d754ebb085': editorial. It names what it referred to.
'component/v2: COMP-ENVVAR-006 reworded 4bb6716f6c': editorial. It names what it referred to.
'component/v2: COMP-VAL-007 reworded ae21b4e410': editorial. It names what it referred to.
'component/v2: COMP-PUBLISH-001 reworded ff67a5b5f5': editorial. It names what it referred to.
