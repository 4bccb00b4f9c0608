"""Install what this notebook needs, on Colab or a hub. At home it does nothing."""


def install_if_missing(module: str, *sources: str) -> None:
    """Install a module from the first of its sources that works."""
    import site
    import subprocess
    import sys
    from importlib import invalidate_caches
    from importlib.util import find_spec

    if find_spec(module):
        return
    problems = ""
    for source in sources:
        print(f"Installing {module} from {source}")
        command = [sys.executable, "-m", "pip", "install", "-q", "--no-input", source]
        pip = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if pip.returncode == 0:
            if site.ENABLE_USER_SITE:  # On a hub, pip may only now have made this.
                site.addsitedir(site.getusersitepackages())
            invalidate_caches()
            return
        problems += pip.stderr
    raise ImportError(
        f"{problems}{module} is missing, and this notebook couldn't fetch it. Get the "
        "course's download from the homework page of its site, and follow the Setup "
        "page. Don't install lecturekit by its name: it comes only with the course."
    )
