import json
from importlib.metadata import version

print(json.dumps(", ".join(f"{name} {version(name)}" for name in ["SciPy", "NumPy", "pandas"])))
