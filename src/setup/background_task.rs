//! Work that takes too long for a frame, and what came of it.

use std::thread::JoinHandle;

use egui::Ui;

use super::widgets::Conclusion;
use crate::devices::lower_priority;

#[derive(Default)]
pub struct BackgroundTask {
    running: Option<JoinHandle<Conclusion>>,
    conclusion: Option<Conclusion>,
}

impl BackgroundTask {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// It is finished even if the screen closes meanwhile.
    pub fn start<E: ToString>(
        &mut self,
        work: impl FnOnce() -> Result<String, E> + Send + 'static,
    ) {
        let thread = std::thread::Builder::new()
            .name("set-up task".to_owned())
            .spawn(|| {
                lower_priority();
                match work().map_err(|it| it.to_string()) {
                    Ok(words) => Conclusion::Good(words),
                    Err(words) => {
                        log::warn!("{words}");
                        Conclusion::Bad(words)
                    }
                }
            });
        self.conclusion = thread
            .as_ref()
            .err()
            .map(|it| Conclusion::Bad(it.to_string()));
        self.running = thread.ok();
    }

    pub fn show(&mut self, ui: &mut Ui, meanwhile: &str) {
        if let Some(thread) = self.running.take_if(|it| it.is_finished()) {
            let failed = |_| Conclusion::Bad("It failed. The log says why.".to_owned());
            self.conclusion = Some(thread.join().unwrap_or_else(failed));
        }
        match &self.conclusion {
            Some(conclusion) => drop(conclusion.show(ui)),
            None if self.is_running() => drop(ui.label(meanwhile)),
            None => {}
        }
    }
}
