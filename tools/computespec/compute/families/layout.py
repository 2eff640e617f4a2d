"""The names of the files and folders in which documents are kept, and the tags inside them."""

YAML_SUFFIXES = (".yaml", ".yml")
COMPONENTS_FOLDER = "components"
MEDIA_FOLDER = "media"
COVERAGE_FILE = "coverage.yaml"
RECEIPTS_FOLDER = ".lean-receipts"
SITES_FOLDER = "lean-pkg-sites"
COMPARATOR_TAG = "comparator-receipt/"
RECEIPT_TAGS = ("lower-receipt/", COMPARATOR_TAG)
