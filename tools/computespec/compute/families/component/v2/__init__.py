"""Components of version 2: the rules of spec/component/v2 that no schema can state."""

from functools import partial

from computespec.compute.families import former_fields
from computespec.compute.families.component.images import describe_bad_image
from computespec.compute.families.component.v2.connections import provided_connections_are_whole
from computespec.compute.families.component.v2.inputs import (
    inputs_are_used,
    settings_read_suitable_inputs,
    variables_are_claimed_once,
)
from computespec.compute.families.component.v2.literals import literals_fit_their_schemas
from computespec.compute.families.component.v2.outputs import (
    forwarded_inputs_fit,
    outputs_read_their_endpoints,
)
from computespec.compute.families.component.v2.schedules import runs_fit_their_schedule
from computespec.compute.families.component.v2.workload import (
    build_secrets_are_not_arguments,
    mounts_do_not_overlap,
    probe_passwords_are_not_literals,
    probes_fit_their_endpoints,
    recommended_compute_meets_the_minimum,
    verified_endpoints_name_their_server,
)
from computespec.rules import Definition

DEFINITION = Definition(
    rules=(
        build_secrets_are_not_arguments,
        verified_endpoints_name_their_server,
        probes_fit_their_endpoints,
        probe_passwords_are_not_literals,
        mounts_do_not_overlap,
        runs_fit_their_schedule,
        recommended_compute_meets_the_minimum,
        variables_are_claimed_once,
        settings_read_suitable_inputs,
        inputs_are_used,
        literals_fit_their_schemas,
        forwarded_inputs_fit,
        outputs_read_their_endpoints,
        provided_connections_are_whole,
    ),
    pattern_messages={"COMP-SRC-002": partial(describe_bad_image, needs_tag=False)},
    former_fields=former_fields.COMPONENT,
)
