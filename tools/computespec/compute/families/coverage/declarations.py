from computespec.compute.families.coverage.audit import declared_jobs

__all__ = ["declared_jobs"]
