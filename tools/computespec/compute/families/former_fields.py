"""What became of each field that version 2 lacks, by where a ported document would have it.

Where simply removing a field would change what gets deployed, its words say so.
"""

_NODE = "/spec/nodes/{node}"
_PIN = f"{_NODE}/compute/placement"
_PARAMETER = "/spec/parameters/{name}"

BLUEPRINT = {
    "/metadata/version": 'is now "revision"',
    "/spec/components": 'is now "nodes"',
    f"{_NODE}/component": 'is now "componentRef"',
    f"{_NODE}/componentVersion": 'is now "revision"',
    f"{_NODE}/size": 'is now "profile", inside "compute"',
    f"{_NODE}/advanced": 'is now "placement", inside "compute"',
    f"{_NODE}/connections": 'is now "bindings"',
    f"{_NODE}/bindings/{{input}}/fromRole": 'is now "node"',
    f"{_NODE}/bindings/{{input}}/fromOutput": 'is now "output"',
    f"{_PIN}/cpuArchitecture": 'is now "cpuArchitectures"',
    f"{_PIN}/acceleratorRuntime": 'is now "acceleratorRuntimes", and the host needs all of them',
    f"{_PIN}/acceleratorSkuClass": 'is now "acceleratorSKUClass"',
    f"{_PIN}/acceleratorMinVramGb": 'is now "minAcceleratorMemoryGiB", counted in GiB',
    f"{_PIN}/storageClass": 'is now on each entry of the node\'s "volumes"',
    f"{_PIN}/storageMinIops": 'is now "minIOPS", on each entry of the node\'s "volumes"',
    f"{_PARAMETER}/schema": (
        'is now only on the inputs that name the parameter in their "bindings", '
        'but its "default" goes on the parameter itself'
    ),
    f"{_PARAMETER}/isRequired": 'is gone: a parameter is needed if its input is "required"',
    f"{_PARAMETER}/description": "is now only on the input that the parameter is bound to",
    f"{_PARAMETER}/generator/charset": 'is gone: "encoding" decides the characters',
}

_SOURCE = "/spec/workload/source"
_BUILD = "/spec/workload/build"
_ENDPOINT = "/spec/workload/endpoints/{name}"
_PROBE = "/spec/workload/health/{probe}"
_VOLUME = "/spec/workload/volumes/{name}"
_INPUT = "/spec/contract/inputs/{name}"
_OUTPUT = "/spec/contract/outputs/{name}"
_SCHEMA = "/spec/contract/{map}/{name}/schema"
_BESIDE_THE_SOURCE = 'is now beside "source", in the workload'
_ON_A_PARAMETER = "is now on a parameter of the blueprint, which its node binds to this input"

COMPONENT = {
    "/metadata/version": 'is now "revision"',
    "/spec/workload/kind": 'is now "type", beside "workload", and a CRON is a JOB',
    "/spec/workload/envVars": (
        'is gone: each variable is an input with "target: {envVar: NAME}", '
        'and with a "default" if it is constant'
    ),
    f"{_SOURCE}/type": 'is gone: the source has either "image" or "git"',
    f"{_SOURCE}/ref": 'is now "image", or for a repository "ref" inside "git"',
    f"{_SOURCE}/repositoryUrl": 'is now "repositoryURL", inside "git"',
    f"{_SOURCE}/build": _BESIDE_THE_SOURCE,
    f"{_SOURCE}/git/build": _BESIDE_THE_SOURCE,
    f"{_SOURCE}/git/repositoryUrl": 'is now "repositoryURL"',
    f"{_SOURCE}/git/ref/type": 'is gone: the ref has one of "branch", "tag" and "commit"',
    f"{_SOURCE}/git/ref/name": 'is now "branch" or "commit"',
    f"{_BUILD}/strategy": 'is gone: the build has either "dockerfile" or "buildpacks"',
    f"{_BUILD}/dockerfilePath": 'is now "dockerfile"',
    f"{_BUILD}/builderImage": 'is now inside "buildpacks"',
    f"{_ENDPOINT}/containerPort": 'is now "targetPort"',
    f"{_ENDPOINT}/visibility": (
        "is now in the blueprint, and an endpoint is private unless its node there has "
        '"exposure: {ENDPOINT: PUBLIC}"'
    ),
    f"{_ENDPOINT}/accessExemptions": 'is now "exemptibleRequests"',
    f"{_PROBE}/path": 'is now inside "http"',
    f"{_PROBE}/endpoint": 'is now inside "http"',
    f"{_VOLUME}/sizeGib": 'is now "minSizeGiB", and the blueprint\'s node gives the "sizeGiB"',
    f"{_VOLUME}/accessMode": 'is gone: READ_WRITE_MANY is "shared: true"',
    f"{_VOLUME}/isReadOnly": 'is now "readOnly"',
    f"{_INPUT}/suppliedBy": 'is gone: the "bindings" of the blueprint\'s node supply each input',
    f"{_INPUT}/isRequired": 'is now "required"',
    f"{_INPUT}/ui": _ON_A_PARAMETER,
    f"{_INPUT}/generator": _ON_A_PARAMETER,
    f"{_INPUT}/platformDefault": (
        'is now an output with "from: {endpoint: NAME, property: publicURL}" or another property, '
        "which the blueprint's node binds to this input"
    ),
    f"{_INPUT}/target/envVarKey": 'is now "envVar"',
    f"{_OUTPUT}/valueFrom": 'is now "from", with a "value", "input", "endpoint" or "template"',
    f"{_OUTPUT}/value": 'is now inside "from"',
    f"{_SCHEMA}/format": 'is now "presentationHint", beside "schema"',
    f"{_SCHEMA}/default": 'is now beside "schema"',
    f"{_SCHEMA}/isSensitive": 'is now "sensitive", beside "schema", which every secret needs',
    f"{_SCHEMA}/semanticType": 'is gone: only a "connection" names a protocol',
}

LISTING = {
    "/metadata/version": "is gone: an item's revision is its blueprint's",
    "/spec/listingKind": 'is now "itemType"',
    "/spec/description": 'is now "overview"',
    "/spec/homepageUrl": 'is now "homepageURL"',
    "/spec/sourceRepoUrl": 'is now "sourceRepositoryURL"',
    "/spec/sourceRepoURL": 'is now "sourceRepositoryURL"',
    "/spec/supportUrl": 'is now "supportURL"',
}
