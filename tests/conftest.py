import signal

# A run started in the background ignores Ctrl-C, and so would every program that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--release", action="store_true", help="also run the tests marked release")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("release"):
        config.hook.pytest_deselected(
            items=[it for it in items if it.get_closest_marker("release")]
        )
        items[:] = [it for it in items if not it.get_closest_marker("release")]
