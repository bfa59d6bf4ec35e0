//! The border between the page's scripts and Rust. `page/instance.js` is its other side.

use std::cell::RefCell;
use std::mem::MaybeUninit;

use macroquad::miniquad::conf::{Conf, Platform, WebGLVersion};
use serde::de::DeserializeOwned;

use super::mail::{Mail, Notice, Outlet, from_millis};
use super::router::Router;
use super::show::{Show, ShowSetup};
use super::speakers::{Samples, Speakers};
use crate::model::Micros;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn now_ms() -> f64;
    fn send(mail: *const u8, length: usize);
    fn tell(json: *const u8, length: usize);
    fn attach(name: *const u8, name_length: usize, bytes: *const u8, length: usize);
    fn report_panic(text: *const u8, length: usize);
}

struct Page;

// SAFETY, of each call: the page copies just those bytes before it returns.
impl Outlet for Page {
    fn now(&self) -> Micros {
        from_millis(now_ms())
    }

    fn send(&mut self, mail: Mail) {
        unsafe { send((&raw const mail).cast(), size_of::<Mail>()) }
    }

    fn tell(&mut self, notice: Notice) {
        let json = serde_json::to_vec(&notice).expect("every key of a notice is text");
        unsafe { tell(json.as_ptr(), json.len()) }
    }

    fn attach(&mut self, name: &str, bytes: &[u8]) {
        unsafe { attach(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len()) }
    }
}

// An instance has one thread, and starts only one of the three parts.
thread_local! {
    static ROUTER: RefCell<Option<Router>> = const { RefCell::new(None) };
    static SHOW: RefCell<Option<Show>> = const { RefCell::new(None) };
    static SPEAKERS: RefCell<Option<Speakers>> = const { RefCell::new(None) };
    static JSON: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static MAILBOX: RefCell<MaybeUninit<Mail>> = const { RefCell::new(MaybeUninit::uninit()) };
}

fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        // SAFETY: the page copies just those bytes before it returns.
        unsafe { report_panic(text.as_ptr(), text.len()) }
    }));
}

fn read_json<T: DeserializeOwned>() -> Option<T> {
    JSON.with_borrow(|json| serde_json::from_slice(json).ok())
}

/// Where the page writes the argument of its next call.
#[unsafe(no_mangle)]
extern "C" fn json_room(length: usize) -> *mut u8 {
    JSON.with_borrow_mut(|json| {
        json.resize(length, 0);
        json.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn mailbox() -> *mut Mail {
    MAILBOX.with_borrow_mut(MaybeUninit::as_mut_ptr)
}

/// # Safety
/// The mailbox must hold what an instance of this same module has sent.
#[unsafe(no_mangle)]
unsafe extern "C" fn deliver() {
    // SAFETY: see above. Mail holds no pointer, so it is as valid here as where it was made.
    let mail = MAILBOX.with_borrow(|mail| unsafe { mail.assume_init() });
    ROUTER.with_borrow_mut(|it| it.iter_mut().for_each(|it| it.receive(&mail, &mut Page)));
    SHOW.with_borrow_mut(|it| it.iter_mut().for_each(|it| it.receive(&mail)));
    SPEAKERS.with_borrow_mut(|it| it.iter_mut().for_each(|it| it.receive(&mail)));
}

#[unsafe(no_mangle)]
extern "C" fn start_router() {
    report_panics();
    ROUTER.set(Some(Router::new(&mut Page)));
}

#[unsafe(no_mangle)]
extern "C" fn on_event() {
    ROUTER.with_borrow_mut(|router| {
        if let Some((router, event)) = router.as_mut().zip(read_json()) {
            router.on_event(event, &mut Page);
        }
    });
}

/// With a picture, the page then calls miniquad's `frame` for each frame.
#[unsafe(no_mangle)]
extern "C" fn start_show() {
    report_panics();
    let setup: ShowSetup = read_json().expect("the page sends a whole set-up");
    let has_picture = setup.has_picture;
    SHOW.set(Some(Show::new(setup, &mut Page)));
    if has_picture {
        let conf = Conf {
            platform: Platform {
                webgl_version: WebGLVersion::WebGL2,
                ..Platform::default()
            },
            ..Conf::default()
        };
        macroquad::Window::from_config(conf, draw_frames());
        // miniquad has put a hook of its own in its place.
        report_panics();
    }
}

async fn draw_frames() {
    loop {
        let drawn = SHOW.with_borrow_mut(|show| show.as_mut().map(|it| it.draw(&mut Page)));
        if let Some(Err(fault)) = drawn {
            Page.tell(Notice::NoPicture {
                cause: fault.to_string(),
            });
            return std::future::pending().await;
        }
        macroquad::window::next_frame().await;
    }
}

#[unsafe(no_mangle)]
extern "C" fn obey() {
    SHOW.with_borrow_mut(|show| {
        if let Some((show, command)) = show.as_mut().zip(read_json()) {
            show.obey(command, &mut Page);
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn advance() {
    SHOW.with_borrow_mut(|it| it.iter_mut().for_each(|it| it.advance(&mut Page)));
}

#[unsafe(no_mangle)]
extern "C" fn start_speakers(rate_hz: u32, seed: u32) -> *mut Samples {
    report_panics();
    SPEAKERS.with_borrow_mut(|it| &raw mut it.insert(Speakers::new(rate_hz, seed.into())).samples)
}

/// `round_trip_ms` is negative while there is no microphone.
#[unsafe(no_mangle)]
extern "C" fn render(heard_at_ms: f64, round_trip_ms: f64) {
    let round_trip = (round_trip_ms >= 0.0).then(|| from_millis(round_trip_ms));
    SPEAKERS.with_borrow_mut(|speakers| {
        if let Some(speakers) = speakers {
            speakers.render(from_millis(heard_at_ms), round_trip, &mut Page);
        }
    });
}
