"""A stand-in for an LMS: the scorm-again runtime, with a package uploaded to it."""

import json
import shutil
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from support.exports import export
from support.pages import play_through, rests_at
from support.processes import succeed

RUNTIME = "scorm-again@3.4.3"
# It keeps what was committed, and only that, as a server would.
LMS = """<script src="scorm12.min.js"></script><iframe width="1150" height="750"></iframe><script>
const errors = [], calls = [];
let stored = null;
function launch(address, data) {
  window.API = new Scorm12API({logLevel: 5});
  API.loadFromJSON({core: data.core, suspend_data: data.suspend_data ?? ""}, "cmi");
  for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
    const call = API[name].bind(API);
    API[name] = (...args) => {
      const result = call(...args);
      calls.push(name);
      if (API.LMSGetLastError() != "0") errors.push([name, args, API.LMSGetLastError()]);
      if (name == "LMSCommit") stored = API.renderCMIToJSONObject().cmi;
      return result;
    };
  }
  document.querySelector("iframe").src = address;
}
</script>"""


@pytest.fixture(scope="session")
def runtime(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runtime")
    quietly = [
        "--prefer-offline",
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--no-update-notifier",
    ]
    succeed(["npm", "install", "--prefix", folder, *quietly, RUNTIME], folder)
    return folder / "node_modules" / "scorm-again" / "dist" / "scorm12.min.js"


class Lms:
    def __init__(self, tab, folder, url, course):
        self.tab, self.folder, self.url, self.course = tab, folder, url, course

    def upload(self, *args):
        export(self.course, "scorm", self.folder / "lesson.zip", *args)
        shutil.rmtree(self.folder / "content", ignore_errors=True)
        with ZipFile(self.folder / "lesson.zip") as package:
            package.extractall(self.folder / "content")
            self.names = package.namelist()
        self.manifest = ElementTree.parse(self.folder / "content" / "imsmanifest.xml")
        self.address = f"{self.url}content/{self.manifest.find('.//{*}resource').get('href')}"

    def visit(self, stored=None, **core):
        stored = stored or {"core": {}}
        core |= {
            key: stored["core"][key]
            for key in ("lesson_location", "lesson_status")
            if key in stored["core"]
        }
        self.tab.goto(self.url)
        self.tab.evaluate(
            f"launch({json.dumps(self.address)}, {json.dumps(stored | {'core': core})})"
        )
        expect(
            self.tab.frame_locator("iframe").frame_locator("iframe").locator("h1")
        ).to_be_visible()
        return self.tab.frames[2]

    def seek(self, page, clip, seconds):
        page.locator(f"#contents a[href='#{clip}']").click()
        page.locator(f"#{clip}").get_by_role("slider", name="Position").evaluate(
            "(slider, at) => { slider.value = at; slider.dispatchEvent(new Event('input')); }",
            seconds,
        )
        rests_at(page, seconds)

    def finish(self, page, clip):
        self.seek(page, clip, 0)
        play_through(page.locator(f"#{clip}"))
        self.tab.wait_for_function(f"stored?.suspend_data.split(' ').includes('{clip}')")

    def leave(self):
        self.tab.evaluate("document.querySelector('iframe').src = 'about:blank'")
        self.tab.wait_for_function("calls.at(-1) == 'LMSFinish'")
        assert self.tab.evaluate("errors") == []
        return self.tab.evaluate("stored")


@pytest.fixture
def lms(tab, serve, runtime, awkward, tmp_path):
    shutil.copy(runtime, tmp_path)
    (tmp_path / "index.html").write_text(LMS)
    lms = Lms(tab, tmp_path, serve(tmp_path).url, awkward)
    lms.upload()
    return lms
