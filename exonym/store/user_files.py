"""Writing a file that the user named, without losing one that they or a run made."""

import errno
import filecmp
import os
import re
import shutil
import stat
import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from exonym.errors import InputError, redact
from exonym.store.artifacts import digest_of
from exonym.store.home import cache_folder

_LANGUAGE_FOLDER = re.compile(r"[a-z]{2,3}(-[A-Z][a-z]{3})?-[a-z]{2,3}(-\w+)*")
_RESULT_FILES = re.compile(
    r"lexicon\.(tsv|parquet)|lookup\.parquet|report\.html|names\.model|unmined\.tsv"
    r"|(run|failure)\.json|runs"
)
_OUT_FILES = ("index.html", "artifacts", "downloads")
_CORRECTIONS = re.compile(r"corrections.*\.tsv", re.IGNORECASE)
_DESCRIPTOR_FOLDERS = (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))
_SIDE_FILE_HASHES = "side-files/v1"  # an empty file for each, named by the hash
_STANDARD_OUTPUT = 1


def output_path(output: str | os.PathLike[str]) -> Path:
    if "://" in (name := os.fspath(output)):
        raise InputError(f"{redact(name)} is a URL; write to a local file, and copy that.")
    if (path := _expanded(name)).is_dir():
        raise InputError(f"{path} is a folder; name the file to write.")
    return path


@contextmanager
def writing(output: str | os.PathLike[str], inputs: Iterable[str] = ()) -> Iterator[Path]:
    """A draft that becomes the user's file once it is whole.

    An earlier file keeps its mode, owner and links. A pipe or a device is written through.
    """
    path = output_path(output)
    try:
        refuse_inputs(path, inputs)
        _refuse_results(path)
        target = Path(os.path.realpath(path))
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"{path} is read-only; name another file.")
        with ExitStack() as stack:
            if not is_stream(path) and (draft := _draft_beside(target, stack)):
                yield draft
                _move(draft, target)
            else:
                yield (draft := Path(stack.enter_context(TemporaryDirectory())) / "draft")
                _copy_into(path, draft)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror or error}.") from None


@contextmanager
def writing_side_file(named: Path, name: str, inputs: Iterable[str] = ()) -> Iterator[Path]:
    """A draft of a file that goes with the named one. It replaces only what was written so."""
    if _is_descriptor(named):
        raise InputError(f"This format is two files, so it cannot go to {named}; name a file.")
    with writing(path := named.with_name(name), inputs) as draft:
        yield draft
        if _would_lose(path, draft) and not _was_side_file(path):
            raise InputError(
                f"Writing {named} would also replace {path}, which is not as an export left it; "
                "move that file, or give another name."
            )
        with suppress(OSError):  # without a cache, the next export only refuses more
            _hash_marker(draft).touch()


def refuse_inputs(output: str | os.PathLike[str], inputs: Iterable[str]) -> None:
    """Refuse an output that is one of these files, or their archive, under whatever name."""
    path = output_path(output)
    for url in inputs if path.is_file() else ():
        local = _expanded(url.rpartition("::")[2].removeprefix("file://"))
        if _is_same(path, local):
            raise InputError(f"Writing {path} would replace the input {local}; name another file.")


def refuse_emptying(output: str | os.PathLike[str], draft: Path) -> None:
    """Call this with a draft that holds no rows."""
    if _would_lose(path := output_path(output), draft):
        raise InputError(
            f"There is nothing to write, so {path} is left as it was; loosen the filters, or "
            "name another file."
        )


def _is_descriptor(output: str | os.PathLike[str]) -> bool:
    """Whether this is a name such as /dev/stdout, behind which the shell may have put a file."""
    return Path(output).parent in _DESCRIPTOR_FOLDERS


def is_standard_output(output: str | os.PathLike[str]) -> bool:
    with suppress(OSError):
        return os.path.samestat(Path(output).stat(), os.fstat(_STANDARD_OUTPUT))
    return False


def _expanded(name: str) -> Path:
    with suppress(RuntimeError):  # `~draft.csv` names no user's home
        return Path(name).expanduser()
    return Path(name)


def _is_same(path: Path, other: Path) -> bool:
    with suppress(OSError):  # an input may be remote, or gone
        return path.samefile(other)
    return False


def _refuse_results(path: Path) -> None:
    """Both the name and where its links lead, since either may lie in a result."""
    for own in (Path(os.path.normpath(path.absolute())), Path(os.path.realpath(path))):
        if _CORRECTIONS.fullmatch(own.name) and (own.exists() or _is_language_folder(own.parent)):
            raise InputError(f"{path} is the place of a review's corrections; name another file.")
        for part in (own, *own.parents):
            name, folder = part.name.lower(), part.parent
            if (_RESULT_FILES.fullmatch(name) and _is_language_folder(folder)) or (
                part.name in _OUT_FILES and any(map(_is_language_folder, folder.glob("*-*")))
            ):
                raise InputError(f"{path} belongs to the result in {folder}; name another file.")


def _is_language_folder(folder: Path) -> bool:
    records = ((folder / name).exists() for name in ("run.json", "failure.json"))
    return bool(_LANGUAGE_FOLDER.fullmatch(folder.name)) and any(records)


def is_stream(path: Path) -> bool:
    with suppress(FileNotFoundError):
        mode = path.stat().st_mode
        return not stat.S_ISREG(mode) or _is_descriptor(path) or is_standard_output(path)
    return False


def _would_lose(path: Path, draft: Path) -> bool:
    if is_stream(path) or not path.exists() or not path.stat().st_size:
        return False
    return not filecmp.cmp(path, draft, shallow=False)


def _was_side_file(path: Path) -> bool:
    with suppress(OSError):
        return _hash_marker(path).exists()
    return False


def _hash_marker(path: Path) -> Path:
    with path.open("rb") as file:
        return cache_folder(_SIDE_FILE_HASHES) / digest_of(file)


def _draft_beside(target: Path, stack: ExitStack) -> Path | None:
    """An empty file that can take the target's place, if a new file can be all that it is."""
    earlier = target.stat() if target.exists() else None
    if earlier and earlier.st_nlink > 1:
        return None
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        draft.touch(0o600 if earlier else 0o666, exist_ok=False)
        stack.callback(draft.unlink, missing_ok=True)
        if earlier:
            os.chown(draft, earlier.st_uid, earlier.st_gid)
            shutil.copystat(target, draft)  # the mode, and any access list
    except OSError:
        if earlier:
            return None
        raise
    return draft


def _move(draft: Path, target: Path) -> None:
    try:
        draft.replace(target)
    except OSError as error:
        if error.errno != errno.EBUSY:  # a single file that is mounted into a container
            raise
        _copy_into(target, draft)


def _copy_into(path: Path, draft: Path) -> None:
    with draft.open("rb") as source:
        if is_stream(path):
            is_own = is_standard_output(path)
            with os.fdopen(os.dup(_STANDARD_OUTPUT), "wb") if is_own else path.open("ab") as stream:
                shutil.copyfileobj(source, stream)
            return
        # The part past the old end goes first, so that a full disk leaves the old text whole.
        old_size = source.seek(path.stat().st_size)
        try:
            with path.open("ab") as file:
                shutil.copyfileobj(source, file)
        except OSError:
            os.truncate(path, old_size)
            raise
        source.seek(0)
        with path.open("r+b") as file:
            shutil.copyfileobj(source, file)
            file.truncate()
