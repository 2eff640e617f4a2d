"""Distinct, realistic documents for the benchmarks."""

import random
from pathlib import Path

COMPONENT = """\
# Service number {number}.
specVersion: v1
kind: COMPONENT
metadata:
  version: {version}
spec:
  workload:
    kind: SERVICE
    source:
      type: IMAGE
      ref: registry.example.org/team-{team}/service-{number}:{version}.{minor}.0
    endpoints:
      web:
        containerPort: {port}
        protocol: HTTP
        visibility: PUBLIC
    health:
      readiness:
        path: /ready
        initialDelaySeconds: {delay}
    envVars:
      - key: LOG_LEVEL
        value:
          type: LITERAL
          value: '{level}'
    volumes:
      data:
        sizeGib: {size}
        mountPath: /var/lib/service-{number}
  contract:
    inputs:
      adminPassword:
        description: >-
          The password of the first account of service {number}. It is made
          at random unless you give one.
        schema:
          type: STRING
          isSensitive: true
        ui:
          label: Admin password
        generator:
          byteLength: 24
        target:
          envVarKey: ADMIN_PASSWORD
    outputs:
      url:
        schema:
          type: STRING
          format: ENDPOINT_URL
        valueFrom: DERIVED
"""

COMPONENT_V2 = """\
# Service number {number}.
specVersion: v2
kind: COMPONENT
metadata:
  revision: {version}
  description: Service {number} of team {team}.
spec:
  type: SERVICE
  workload:
    source:
      image: registry.example.org/team-{team}/service-{number}:{version}.{minor}.0
    endpoints:
      web:
        targetPort: {port}
        protocol: HTTP
    health:
      readiness:
        http:
          endpoint: web
          path: /ready
        initialDelaySeconds: {delay}
    volumes:
      data:
        minSizeGiB: {size}
        mountPath: /var/lib/service-{number}
  contract:
    inputs:
      adminPassword:
        description: The password of the first account of service {number}.
        schema:
          type: string
          minLength: 12
        sensitive: true
        target:
          envVar: ADMIN_PASSWORD
      logLevel:
        description: How much the service logs.
        schema:
          type: string
          enum: [debug, info, warn]
        default: {level}
        target:
          envVar: LOG_LEVEL
    outputs:
      loginURL:
        description: Where people sign in.
        schema:
          type: string
        from:
          template: "${{{{ self.endpoints.web.publicURL }}}}/login"
"""


def write_components(folder: Path, count: int, template: str = COMPONENT) -> list[str]:
    """About 1.2 KB each, all valid. Returns their names."""
    draw = random.Random(count)
    folder.mkdir(parents=True)
    names = [f"c{number}.yaml" for number in range(count)]
    for number, name in enumerate(names):
        text = template.format(
            number=number,
            version=draw.randint(1, 40),
            minor=draw.randint(0, 99),
            team=draw.randint(1, 500),
            port=draw.randint(1024, 65535),
            delay=draw.randint(1, 120),
            level=draw.choice(["debug", "info", "warn"]),
            size=draw.randint(1, 200),
        )
        (folder / name).write_text(text)
    return names
