"""Credit for compute sites: which a package has earned, and sealing the receipts that earn it."""

from computespec.sites.credit import Credit, credit
from computespec.sites.sealing import Sealing, seal

__all__ = ["Credit", "Sealing", "credit", "seal"]
