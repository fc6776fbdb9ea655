//! The window front end: winit for the window and its keys, and a plain buffer of pixels to draw in.

mod canvas;
mod font;
mod input;
mod view;

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use arboard::Clipboard;
use softbuffer::Surface;
use typein_engine::{Command, Request};
use winit::application::ApplicationHandler;
use winit::event::{MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::ModifiersState;
use winit::window::{Fullscreen, Window, WindowId};

use super::host::Host;
use canvas::Canvas;
use view::Scene;

pub struct Display(EventLoop<()>);

impl Display {
    pub fn connect() -> Result<Self> {
        let mut builder = EventLoop::builder();
        // That menu's Command+Q ends the process on the spot, before the disk is stored.
        #[cfg(target_os = "macos")]
        winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
        builder.build().map(Self).context("the display cannot be opened")
    }

    pub fn play(self, host: &mut Host<'_>) -> Result<()> {
        let modifiers = ModifiersState::default();
        let mut player =
            Player { host, surface: None, scene: None, clipboard: None, modifiers, outcome: Ok(()) };
        self.0.run_app(&mut player)?;
        player.outcome.context("cannot use the window")
    }
}

struct Player<'a, 'b> {
    host: &'a mut Host<'b>,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    /// What the window shows, or is about to.
    scene: Option<Scene>,
    /// Kept once it is opened: on X11 what was copied lasts only as long as this does.
    clipboard: Option<Clipboard>,
    modifiers: ModifiersState,
    outcome: Result<()>,
}

impl ApplicationHandler for Player<'_, '_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surface.is_none() {
            self.outcome = self.open(event_loop);
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let session = &mut self.host.session;
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => session.command(Command::Quit),
            WindowEvent::RedrawRequested if self.outcome.is_ok() => self.outcome = self.paint(),
            WindowEvent::Focused(false) => session.release_all(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                input::pass_key(&event, self.modifiers, session);
            }
            WindowEvent::CursorMoved { position, .. } => {
                if let Some(picture) = self.scene.as_ref().and_then(Scene::picture) {
                    let x = (position.x - picture.x as f64) / picture.width as f64;
                    session.move_mouse(x, (position.y - picture.y as f64) / picture.height as f64);
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                session.set_mouse_button(usize::from(button != MouseButton::Left), state.is_pressed());
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let window = self.surface.as_ref().map(|surface| Rc::clone(surface.window()));
        if let Some(window) = window.filter(|_| Instant::now() >= self.host.due()) {
            for request in self.host.tick() {
                if let Err(error) = self.serve(request, &window, event_loop) {
                    self.host.session.notify(format!("{error:#}"));
                }
            }
            self.look(&window);
        }
        if self.outcome.is_err() {
            event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.host.due()));
    }
}

impl Player<'_, '_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let desk = monitor.map(|monitor| monitor.size().to_logical(monitor.scale_factor()));
        let size = view::first_size(self.host.session.spec(), desk);
        let attributes = Window::default_attributes().with_title(self.host.title()).with_inner_size(size);
        let window = Rc::new(event_loop.create_window(attributes)?);
        let context = softbuffer::Context::new(Rc::clone(&window)).map_err(plainly)?;
        self.surface = Some(Surface::new(&context, window).map_err(plainly)?);
        Ok(())
    }

    fn serve(&mut self, request: Request, window: &Window, event_loop: &ActiveEventLoop) -> Result<()> {
        match request {
            Request::Quit => event_loop.exit(),
            Request::FullScreen | Request::Zoom => {
                window.set_fullscreen(window.fullscreen().xor(Some(Fullscreen::Borderless(None))));
            }
            Request::Copy(text) => {
                self.clipboard()?.set_text(text)?;
                self.host.session.notify("Copied the screen's text");
            }
            Request::Paste => {
                let text = self.clipboard()?.get_text().context("Nothing to paste")?;
                self.host.session.paste(&text);
            }
            Request::Mouse => self.host.session.notify("In a window the mouse is always a paddle"),
            Request::Save { .. } | Request::ApplySuggestions | Request::Play(_) => {}
        }
        Ok(())
    }

    fn clipboard(&mut self) -> Result<&mut Clipboard> {
        let clipboard = self.clipboard.take().map_or_else(Clipboard::new, Ok).context("No clipboard")?;
        Ok(self.clipboard.insert(clipboard))
    }

    /// Has the window painted if what it should show has changed.
    fn look(&mut self, window: &Window) {
        let (size, title) = (window.inner_size(), self.host.title());
        let scene = Scene::new(&self.host.session, title, size.width as usize, size.height as usize);
        if self.scene.as_ref().is_some_and(|old| old.title != scene.title) {
            window.set_title(&scene.title);
        }
        if self.scene.as_ref() != Some(&scene) {
            self.scene = Some(scene);
            window.request_redraw();
        }
    }

    fn paint(&mut self) -> Result<()> {
        let (Some(surface), Some(scene)) = (&mut self.surface, &self.scene) else { return Ok(()) };
        let size = [scene.width, scene.height].map(|side| NonZeroU32::new(side as u32));
        let [Some(width), Some(height)] = size else { return Ok(()) };
        surface.resize(width, height).map_err(plainly)?;
        let mut buffer = surface.buffer_mut().map_err(plainly)?;
        scene.paint(&mut Canvas { width: scene.width, pixels: &mut buffer });
        buffer.present().map_err(plainly)
    }
}

/// The buffer's errors cannot be sent between threads, so only their words are kept.
fn plainly(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("{error}")
}
