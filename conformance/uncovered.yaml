# Each requirement that no case of the offline profile can cover, with its reason.
# A capability's reason also stands for its code.
# `computespec check ledger` fails on a missing entry and on a stale one.

codes:
  v2/ERR_DESCRIPTION_REQUIRED: >-
    It binds only a document that is being published, which the owner's server alone knows.

requirements:
  CORE-PHASE-001: >-
    It binds a validator, and no document can break it. Every failing case holds a validator to one
    phase, and `--strict` to the complete set.
  CORE-PHASE-002: >-
    It binds a validator, and a result cannot show whether the network was used. Passing cases show
    that no capability code is reported offline.
  CORE-SHAPE-006: >-
    It binds a consumer, and no document can break it. The `effective` values of passing cases give
    what it has to behave as.
  CORE-ROOT-002: >-
    It binds a validator, and a result cannot show which files were opened. Tree cases with escaping
    links pin the diagnostics.
  CORE-SEC-001: >-
    It binds an implementation, and a result cannot show what was built or fetched. Cases with tags
    pin the refusal.
  CORE-SEC-002: >-
    It binds messages and excerpts, which are no part of a case's expected result.
  CORE-COMPAT-001: >-
    It binds the releases of this specification, not a document. `computespec compat --against`
    checks it.
  v2/CORE-PHASE-001: >-
    It binds a validator, and no document can break it. Every failing case holds a validator to one
    phase, and `--strict` to the complete set.
  v2/CORE-PHASE-002: >-
    It binds a validator, and a result cannot show whether the network was used.
  v2/CORE-SHAPE-006: >-
    It binds a consumer, and no document can break it. The `effective` values of passing cases give
    what it has to behave as.
  v2/CORE-ROOT-002: >-
    It binds a validator, and a result cannot show which files were opened. Tree cases with escaping
    links pin the diagnostics.
  v2/CORE-SEC-001: >-
    It binds an implementation, and a result cannot show what was built or fetched.
  v2/CORE-SEC-002: >-
    It binds messages and excerpts, which are no part of a case's expected result.
    tools/tests/compute/families/test_secrets.py holds ours to it.
  v2/CORE-COMPAT-001: >-
    It binds the releases of this specification, not a document. `computespec compat --against`
    checks it.
  v2/COMP-ID-001: >-
    Only the catalog knows which revisions have been published.
  v2/COMP-DESC-003: >-
    It binds only a component that is being published, which the owner's server alone knows.
  v2/COMP-DESC-004: >-
    It binds only a component that is being published, which the owner's server alone knows.
  v2/COMP-TYPE-006: >-
    It binds only a component that is being published, which the owner's server alone knows.
  v2/COMP-SRC-004: >-
    It binds only a component that is being published, which the owner's server alone knows.
  v2/COMP-TYPE-002: >-
    It binds only a component that is being published, which the owner's server alone knows.
  v2/COMP-TYPE-007: >-
    It binds only a component that is being published, which the owner's server alone knows.
  v2/COMP-EXT-003: >-
    It binds only a component that is being published, which the owner's server alone knows.
  v2/COMP-EP-019: >-
    It depends on what the platform's runtime grants.
  v2/COMP-SECURITY-002: >-
    It depends on what the platform's runtime grants.
  v2/COMP-SECURITY-003: >-
    It depends on what the platform's runtime grants.
  v2/COMP-SECURITY-004: >-
    It depends on what the platform's runtime grants.
  v2/BP-META-004: >-
    It applies only when a blueprint is published. Passing cases show that a draft needs none.
  v2/BP-NODE-001: >-
    It applies only when a blueprint is published. A passing case shows that a draft needs none.
  v2/BP-SIZE-003: >-
    It needs the platform's catalog of profiles. Passing cases show that none is refused offline.
  v2/BP-PIN-008: >-
    It needs the platform's list of hosts.
  v2/BP-VOLUME-006: >-
    It needs the platform's catalog of storage.
  v2/BP-VOLUME-007: >-
    It needs the platform's catalog of storage.
  v2/BP-IMPORT-008: >-
    It needs the organization's exports and grants. A passing case shows that none is refused offline.
  v2/LIST-LICENSE-002: >-
    It depends on the release of the SPDX list that the platform has pinned.
  v2/LIST-MEDIA-005: >-
    The owner leaves it to its server, so that no client parses a stranger's image.
  v2/LIST-RENDER-001: >-
    It binds a renderer, and a case sees only a validator.
  v2/LIST-RENDER-002: >-
    It binds a renderer, and a case sees only a validator.
  v2/LIST-RENDER-003: >-
    It binds a renderer, and a case sees only a validator.
  CONF-JUDGE-006: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_deferral.py holds ours to it.
  CONF-CASE-001: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_selection.py holds ours to it.
  CONF-CASE-002: >-
    Binds the corpus itself. The conformance gate judges the reference validator strictly on every
    case.
  CONF-CASE-003: >-
    Binds the corpus's history, which no single case can show.
  CONF-CASE-004: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_protocol.py holds ours to it.
  CONF-CASE-005: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_core_cases.py holds ours to it.
  CONF-JUDGE-001: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_judging.py holds ours to it.
  CONF-JUDGE-002: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_judging.py holds ours to it.
  CONF-JUDGE-003: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_judging.py holds ours to it.
  CONF-JUDGE-004: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_judging.py holds ours to it.
  CONF-JUDGE-005: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_breakdowns.py holds ours to it.
  CONF-PROFILE-001: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_judging.py holds ours to it.
  CONF-CLAIM-001: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_claims.py holds ours to it.
  CONF-CLAIM-002: >-
    Binds whoever states a claim. tools/tests/kit/conform/test_claims.py holds our reports to it.
  CONF-CLAIM-003: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_command.py holds ours to it.
  CONF-PROTO-001: >-
    Binds the messages of a runner and an adapter. A reply that breaks it makes its case errored.
  CONF-PROTO-002: >-
    Binds an adapter, not a document. A breach makes a case errored.
  CONF-PROTO-003: >-
    Binds a runner and an adapter. tools/tests/kit/conform/test_protocol.py holds ours to it.
  CONF-PROTO-004: >-
    Binds an adapter, not a document. tools/tests/kit/conform/test_protocol.py holds ours to it.
  CONF-PROTO-005: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_protocol.py holds ours to it.
  CONF-PROTO-006: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_versions.py holds ours to it.
  CONF-RUN-001: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_breakdowns.py holds ours to it.
  CONF-RUN-002: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_breakdowns.py holds ours to it.
  CONF-KNOWN-001: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_known_failures.py holds ours to it.
  CONF-REPORT-001: >-
    Binds a runner, not a document. tools/tests/kit/conform/test_claims.py holds ours to it.
  CONF-REPORT-002: >-
    Binds whatever shows a report. tools/tests/kit/conform/test_formats.py and test_comparison.py hold
    ours to it.
  BP-REF-008: >-
    It needs a catalog of published components. The cases of BP-REF-010 show that an offline
    validator keeps silent.
  BP-REF-009: >-
    It needs a catalog of published components. The cases of BP-REF-010 show that an offline
    validator keeps silent.
  BP-SIZE-003: >-
    It needs the offering, which is never mirrored here. The cases of BP-SIZE-002 show that an
    offline validator keeps silent.
  BP-PIN-005: >-
    It binds the platform that places a node, and no document can break it.
  COMP-META-002: >-
    Only the catalog knows which versions have been published.
  COMP-OUT-004: >-
    It binds the platform that fills in outputs, and no document can break it.
  COV-CREDIT-001: >-
    It says where a renderer reads from, and a case has no git history. The reference renderer is
    tested on real repositories in tools/tests/compute/lean/test_sites_git.py.
  COV-CREDIT-002: >-
    It binds what a renderer prints, and a case judges diagnostics only. The reference renderer is
    tested in tools/tests/compute/lean/test_sites_command.py.
  LIST-RENDER-001: >-
    It binds a renderer, and no document can break it.
  LIST-RENDER-002: >-
    It binds a renderer, and no document can break it.
  LIST-MEDIA-004: >-
    It binds a consumer that moves media files, and no document can break it.
  LIST-RENDER-003: >-
    It binds a renderer, and no document can break it.
  SITE-PATTERN-003: >-
    It bounds an implementation's time, which no verdict shows. tools/benchmarks/sites.py runs
    (a+)+$ against a README of 10 MB.
  SLURM-REFUSAL-004: >-
    It is about the MCP result, which a record does not hold.
  SLURM-LIVE-001: >-
    Only the server knows which clusters are the caller's. `slurm probe` checks it live.
  SLURM-LIVE-002: >-
    Only accounting knows which jobs there have been. `slurm probe` checks it live.
  SLURM-LIVE-003: >-
    Only the cluster can tell whether it is ready and answers.
  SLURM-LIVE-004: >-
    A refusal does not show whether the cluster is centrally read. `slurm probe` checks it live.
  SLURM-LIVE-005: >-
    Only the platform knows which clusters it reads centrally, and how complete its record is.
  SLURM-LIVE-006: >-
    It takes the scheduler and the log file to know what the true answer is.
  SLURM-LIVE-007: >-
    Only the platform knows who the organization's members are.
  SLURM-LIVE-008: >-
    A record holds one call, and the nodes are in the answer to another.
  SLURM-SERVER-001: >-
    It binds a server, and no record shows what a call changed.
  SLURM-SERVER-002: >-
    It binds a server, and no record shows whom it asked.
  SLURM-SERVER-003: >-
    It binds a server's wording, which no rule judges.
  SLURM-SERVER-004: >-
    It binds a server, and no record shows which cluster it read.
