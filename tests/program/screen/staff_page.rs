//! The staff page and the report in a real browser, behind nginx and under a sub-path.

use crate::live::front_desk::at_the_desk;
use crate::rig::{Hall, free_port, repository};

const NGINX: &str = r#"
cat > nginx.conf <<END
daemon off; master_process off; pid nginx.pid; events {}
http {
  access_log off; client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
  server { listen 127.0.0.1:$PROXY; location /hall/tree/ { proxy_pass $url/; } }
}
END
timeout 300 /usr/sbin/nginx -p . -e stderr -c nginx.conf > nginx.log 2>&1 & proxy=$!
"#;

#[test]
fn the_page_and_the_report_work_by_touch_on_a_phone_and_by_keyboard() {
    let script = format!(
        r#"
        PROXY={}; {NGINX}
        desk "web.password = 'blåbær7'" "hours.open = [{{ from = '$(date -d '-1 hour' +%H:%M)', to = '$(date -d '+1 hour' +%H:%M)' }}]" \
          'presets = [{{ name = "<img src=x>", picture.calm = true }}, {{ name = "Quiet hour", sound.volume = 0.3 }}]' \
          'stations = [{{ at = [-7, -6], name = "Toddlers <b>", midi = [{{ port = "TD-17" }}] }}, {{ at = [0, -6] }}, {{ at = [7, -6] }}]'
        /usr/bin/python3 -B {:?} http://gallery.test:$PROXY/hall/tree/ $PORT $SHOW; wait $SHOW; SHOW=; kill $proxy
        "#,
        free_port(),
        repository("tests/program/screen/staff_page.py")
    );
    assert_eq!(
        at_the_desk(&Hall::new(), &["with-pulse.sh"], &script),
        "done\n"
    );
}
