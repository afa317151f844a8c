//! Headless Chromium, driven through its DevTools pipe, and a server for the built page.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use base64::Engine;
use image::GrayImage;
use serde_json::{Value, json};

use super::{PATIENCE, Running, eventually};

const FLAGS: &str = "--headless --remote-debugging-pipe --no-first-run --disable-quic --disable-sync \
    --disable-background-networking --disable-component-update --disable-gpu-watchdog";
pub const WEBGPU: &str = "--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader \
    --use-angle=swiftshader --use-webgpu-adapter=swiftshader";
/// The pipe is descriptors 3 and 4. Root cannot have the sandbox.
const LAUNCH: &str = r#"[ "$(id -u)" = 0 ] && set -- --no-sandbox "$@"; exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1"#;

pub fn built(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../out/web").join(name)
}

/// Returns the address of the page.
fn serve() -> String {
    assert!(built("index.html").exists(), "run `make web` first");
    let server = tiny_http::Server::http("127.0.0.1:0").unwrap();
    let address = format!("http://{}/index.html", server.server_addr());
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let (name, kind) = match request.url() {
                "/sciara.js" => ("sciara.js", "text/javascript"),
                "/sciara_bg.wasm" => ("sciara_bg.wasm", "application/wasm"),
                _ => ("index.html", "text/html"),
            };
            let response = tiny_http::Response::from_data(std::fs::read(built(name)).unwrap());
            _ = request.respond(
                response.with_header(tiny_http::Header::from_bytes("Content-Type", kind).unwrap()),
            );
        }
    });
    address
}

/// One tab.
pub struct Chromium {
    process: Running,
    messages: Receiver<Value>,
    session: Value,
    calls: u64,
    loads: u64,
    address: String,
    /// All that the page has logged, each with its level.
    pub log: Vec<String>,
    _profile: tempfile::TempDir,
}

impl Chromium {
    pub fn new(flags: &str, [width, height]: [u32; 2]) -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", LAUNCH, "sh"]).args(FLAGS.split(' ').chain(flags.split(' ')));
        command.arg(format!("--user-data-dir={}", profile.path().display())).arg("about:blank");
        command.env_remove("VK_DRIVER_FILES").env_remove("VK_ICD_FILENAMES");
        let mut process =
            Running(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let (pipe, (sender, messages)) =
            (BufReader::new(process.0.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            let mut parsed =
                pipe.split(0).map_while(|bytes| serde_json::from_slice(&bytes.ok()?).ok());
            parsed.try_for_each(|message| sender.send(message))
        });
        let (session, address, log) = (Value::Null, serve(), Vec::new());
        let mut tab = Self {
            process,
            messages,
            session,
            calls: 0,
            loads: 0,
            address,
            log,
            _profile: profile,
        };
        let mut target = tab.call("Target.createTarget", json!({"url": "about:blank"}));
        target["flatten"] = true.into();
        tab.session = tab.call("Target.attachToTarget", target)["sessionId"].take();
        for domain in ["Page", "Runtime", "Log"] {
            tab.call(&format!("{domain}.enable"), json!({}));
        }
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        tab.call("Emulation.setDeviceMetricsOverride", metrics);
        tab
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        if !self.session.is_null() {
            call["sessionId"] = self.session.clone();
        }
        write!(self.process.0.stdin.as_ref().unwrap(), "{call}\0")
            .expect("Chromium is missing, or has gone");
        loop {
            let message = self.messages.recv_timeout(PATIENCE);
            let mut message =
                message.unwrap_or_else(|error| panic!("{method}: {error}; {:#?}", self.log));
            let params = &message["params"];
            match message["method"].as_str() {
                // It is true, and not the page's fault.
                _ if params["args"][0].to_string().contains("Software rasterizer detected") => {}
                Some("Runtime.consoleAPICalled") => {
                    self.log.push(format!("{}: {}", params["type"], params["args"]))
                }
                Some("Page.loadEventFired") => self.loads += 1,
                Some("Runtime.exceptionThrown") => self.log.push(format!("\"error\": {params}")),
                Some("Log.entryAdded") => self
                    .log
                    .push(format!("{}: {}", params["entry"]["level"], params["entry"]["text"])),
                _ if message["id"] == self.calls => {
                    assert!(message["error"].is_null(), "{method}: {message}");
                    return message["result"].take();
                }
                _ => {}
            }
        }
    }

    pub fn open(&mut self, query: &str) {
        let before = self.loads;
        self.call("Page.navigate", json!({"url": format!("{}?{query}", self.address)}));
        let loads = || {
            self.call("Browser.getVersion", json!({}));
            self.loads
        };
        eventually("the page", loads, |&loads| loads > before);
    }

    /// The value of a JavaScript expression, once it has one.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let params = json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    /// Waits until an expression's text has this in it, and fails early if the page logs anything.
    #[track_caller]
    pub fn expect(&mut self, expression: &str, text: &str) {
        let look = || (self.evaluate(expression).to_string(), self.log.clone());
        let (_, log) = eventually(text, look, |(seen, log)| seen.contains(text) || !log.is_empty());
        assert!(log.is_empty(), "waiting for {text}: {log:#?}");
    }

    pub fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({"type": kind, "key": key, "code": format!("Key{}", key.to_uppercase())}),
            );
        }
    }

    pub fn click(&mut self, x: u32, y: u32) {
        for kind in ["mouseMoved", "mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}),
            );
        }
    }

    /// Puts fingers down at the first of these places, and lifts them at the last.
    pub fn touch<const N: usize>(&mut self, places: &[[[u32; 2]; N]]) {
        for (step, fingers) in places.iter().enumerate() {
            let points: Vec<_> = (0..N)
                .map(|id| json!({"id": id, "x": fingers[id][0], "y": fingers[id][1]}))
                .collect();
            let kind = if step == 0 { "touchStart" } else { "touchMove" };
            self.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
            self.next_frame();
        }
        self.call("Input.dispatchTouchEvent", json!({"type": "touchEnd", "touchPoints": []}));
    }

    pub fn drop_file(&mut self, path: &Path) {
        let data = json!({"items": [], "files": [path], "dragOperationsMask": 1});
        for kind in ["dragEnter", "dragOver", "drop"] {
            self.call(
                "Input.dispatchDragEvent",
                json!({"type": kind, "x": 50, "y": 50, "data": data}),
            );
        }
    }

    /// Waits until the page has handled all input so far.
    pub fn next_frame(&mut self) {
        self.evaluate(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))",
        );
    }

    pub fn screen(&mut self) -> GrayImage {
        let png = self.call("Page.captureScreenshot", json!({}));
        let png = base64::engine::general_purpose::STANDARD.decode(png["data"].as_str().unwrap());
        image::load_from_memory(&png.unwrap()).unwrap().to_luma8()
    }
}

impl Drop for Chromium {
    /// It closes, with its helpers, when its pipe does.
    fn drop(&mut self) {
        drop(self.process.0.stdin.take());
        while self.messages.recv_timeout(std::time::Duration::from_secs(10)).is_ok() {}
    }
}
