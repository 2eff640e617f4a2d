"""Credit for compute sites: which a package has earned, and sealing the receipts that earn it."""

from computespec.compute.lean.credit import Credit, credit
from computespec.compute.lean.sealing import Sealing, seal

__all__ = ["Credit", "Sealing", "credit", "seal"]
