//! The staff page in a real browser.

use crate::live::front_desk::at_the_desk;
use crate::rig::{Hall, repository};

#[test]
fn the_page_works_in_a_browser_on_a_phone_and_by_keyboard() {
    let script = format!(
        r#"
        desk "web.password = 'blåbær7'" 'sound.device = "<img src=x>"'
        /usr/bin/python3 -B {:?} $url $PORT $SHOW; wait $SHOW; SHOW=; grep -q 'volume = 0.79' hall.toml
        "#,
        repository("tests/program/screen/staff_page.py")
    );
    assert_eq!(at_the_desk(&Hall::new(), &[], &script), "done\n");
}
