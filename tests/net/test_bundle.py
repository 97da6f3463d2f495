import pytest

from soliracer_server.net.bundle import bundle
from tests.support.programs import output_of


async def test_modules_run_once_and_in_order_with_names_of_their_own():
    files = {
        "main.js": b'import "./a/b.js";\nimport {\n  n as m,\n} from "./n.js";\nconsole.log(m);\n',
        "a/b.js": b'import { n } from "../n.js";\nconst m = n + 1;\nconsole.log(m);\n',
        "n.js": b'console.log("once");\r\nexport const n = await 1;\r\n',
    }
    script = bundle(files, "main.js").decode()
    assert (await output_of("node", "--input-type=module", "--eval", script)).split() == [
        "once",
        "2",
        "1",
    ]


@pytest.mark.parametrize("line", ["export let n;", 'import m from "./m.js";', 'import "./m.js";'])
def test_what_would_behave_otherwise_in_a_bundle_is_refused(line):
    with pytest.raises(ValueError, match=r"m\.js"):
        bundle({"m.js": line.encode()}, "m.js")
