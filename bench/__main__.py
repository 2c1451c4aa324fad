import importlib
import sys

PARTS = ("turns", "loading", "features", "bestiary", "crowd", "hosted")

for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        sys.exit(f"Choose from: {', '.join(PARTS)}")
    module = importlib.import_module(f"bench.{part}")
    print(f"\n{module.__doc__.splitlines()[0]}")
    module.run()
