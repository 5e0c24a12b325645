/** The name of the runner within a payload. */
export const RUNNER_FILE = 'conn3x_runner.py';

/**
 * Runs modules that are built on `AnsibleModule`. With a module's name as its argument it runs that one, with the
 * arguments on its input. With none it is a server, and forks for each line of a name and arguments.
 */
export const RUNNER_SOURCE = String.raw`import sys

FOLDER = __file__.rpartition('/')[0]
if FOLDER not in sys.path:
    sys.path.insert(0, FOLDER)

import atexit, gc, importlib.util, io, os, pkgutil, runpy, select, signal, site, time

# Nothing more is imported ahead: a task may install or upgrade a library that the next module needs.
from ansible.module_utils import basic

ANSWERS = 9
# The C library reads these once for each process.
SYSTEM_FILES = ['/etc/nsswitch.conf', '/etc/resolv.conf', '/etc/localtime', '/etc/ld.so.cache', '/usr/lib/locale']
# How long output is awaited from a daemon that a module has left.
LINGER_SECONDS = 1
FILE_TYPES = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)


def run_module(name, arguments):
    del sys.argv[1:]
    basic._ANSIBLE_ARGS = arguments
    basic._ANSIBLE_PROFILE = 'legacy'
    # The two globals let a module start itself again under another Python, as apt and dnf do to reach their bindings.
    runpy.run_module(name, {'_module_fqn': name, '_modlib_path': FOLDER}, '__main__', True)


def serve():
    os.fstat(ANSWERS)
    requests = os.fdopen(os.dup(0), 'rb')
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    paths = origins()
    at_start = fingerprint(paths)
    located = set()
    while True:
        line = requests.readline()
        if not line.endswith(b'\n') or fingerprint(paths) != at_start:
            os._exit(0)
        name, arguments = line.decode().split(' ', 1)
        if name not in located:
            locate(name)
            located.add(name)
        outputs = {target: os.pipe() for target in (1, 2)}
        os.write(ANSWERS, b'taken\n')
        child = os.fork()
        if child == 0:
            requests.close()
            detach(outputs)
            run_and_exit(name, arguments.encode())
        os.write(ANSWERS, ('%d\n' % relay(child, outputs)).encode())


def locate(name):
    """Imports the packages around a module, which are empty, so that no child has to."""
    # More files may have arrived since these folders were listed.
    for path in [path for path in sys.path_importer_cache if path.startswith(FOLDER)]:
        del sys.path_importer_cache[path]
    importlib.util.find_spec(name)
    if hasattr(gc, 'freeze'):
        gc.freeze()


def run_and_exit(name, arguments):
    """Ends as Python does, but spares what the server has loaded: freeing that would copy every page of it."""
    inherited = set(sys.modules)
    try:
        run_module(name, arguments)
        code = 0
    except SystemExit as ending:
        code = ending.code or 0
    except BaseException:
        sys.excepthook(*sys.exc_info())
        code = 1
    if not isinstance(code, int):
        sys.stderr.write('%s\n' % code)
        code = 1
    try:
        if 'threading' in sys.modules:
            sys.modules['threading']._shutdown()
        atexit._run_exitfuncs()
        flush([found for found in gc.get_objects() if issubclass(type(found), FILE_TYPES)])
        for loaded in set(sys.modules) - inherited:
            del sys.modules[loaded]
        gc.collect()
        flush([sys.stdout, sys.stderr])
    finally:
        os._exit(code & 0xFF)


def flush(files):
    for file in files:
        try:
            file.flush()
        except (OSError, ValueError):
            pass


def origins():
    """The paths whose change would make a new Python differ from this one."""
    folders = [entry for entry in sys.path if entry != FOLDER]
    if hasattr(site, 'getsitepackages'):
        folders += site.getsitepackages() + [site.getusersitepackages()]
    path_files = [os.path.join(folder, name) for folder in folders for name in names_in(folder) if name.endswith('.pth')]
    loaded = [vars(module).get('__file__') for module in list(sys.modules.values()) if type(module) is type(sys)]
    libraries = [path for path in loaded if path and '-packages/' in path]
    programs = [sys.executable] + [folder for folder in os.get_exec_path() if os.path.isabs(folder)]
    return set(folders + path_files + libraries + programs + SYSTEM_FILES + [__file__])


def names_in(folder):
    try:
        return os.listdir(folder)
    except OSError:
        return []


def fingerprint(paths):
    return [version_of(path) for path in paths]


def version_of(path):
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_ctime_ns


def detach(outputs):
    """Makes a child what a new process would be."""
    os.close(ANSWERS)
    for target, (reader, writer) in outputs.items():
        os.dup2(writer, target)
        os.close(reader)
        os.close(writer)
    os.setsid()
    # A shell starts a program in the background with these two ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)
    # Before Python 3.7, a fork does not do this itself.
    if 'random' in sys.modules and not hasattr(os, 'register_at_fork'):
        sys.modules['random'].seed()
    try:
        os.chdir(os.environ['PWD'])
    except (KeyError, OSError):
        pass


def relay(child, outputs):
    """Passes on what a child prints, and gives its exit code."""
    targets = {}
    for target, (reader, writer) in outputs.items():
        os.close(writer)
        targets[reader] = sys.stdout.buffer if target == 1 else sys.stderr.buffer
    ended, status, deadline = 0, 0, None
    while targets and (deadline is None or time.monotonic() < deadline):
        for reader in select.select(list(targets), [], [], LINGER_SECONDS / 4)[0]:
            data = os.read(reader, 65536)
            if data:
                targets[reader].write(data)
                targets[reader].flush()
            else:
                del targets[reader]
        if not ended:
            ended, status = os.waitpid(child, os.WNOHANG)
            deadline = time.monotonic() + LINGER_SECONDS if ended else None
    for reader, _ in outputs.values():
        os.close(reader)
    if not ended:
        status = os.waitpid(child, 0)[1]
    return 128 + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)


if len(sys.argv) > 1:
    run_module(sys.argv[1], sys.stdin.buffer.read())
else:
    serve()
`;
