//! One connection to the server.

use std::ffi::CString;
use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use pulseaudio::protocol::{
    self, AuthParams, AuthReply, Command, CommandReply, Prop, Props, ProtocolError,
    SetClientNameReply,
};

/// For a server that hangs.
const PATIENCE: Duration = Duration::from_secs(1);
/// A local user's cookie may be missing or wrong, but a server refuses one of another length.
const COOKIE_BYTES: usize = 256;

pub struct Connection {
    pub socket: BufReader<UnixStream>,
    pub version: u16,
}

impl Connection {
    pub fn begin() -> Result<Self, ProtocolError> {
        let path = pulseaudio::socket_path_from_env().unwrap_or_default();
        let socket = UnixStream::connect(path)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        let mut connection = Self {
            socket: BufReader::new(socket),
            version: protocol::MAX_VERSION,
        };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let mut cookie = cookie.unwrap_or_default();
        cookie.resize(COOKIE_BYTES, 0);
        let welcome: AuthReply = connection.ask(Command::Auth(AuthParams {
            version: connection.version,
            supports_shm: false,
            supports_memfd: false,
            cookie,
        }))?;
        connection.version = connection.version.min(welcome.version);
        connection
            .ask::<SetClientNameReply>(Command::SetClientName(named(Prop::ApplicationName)))?;
        Ok(connection)
    }

    pub fn ask<Reply: CommandReply>(&mut self, command: Command) -> Result<Reply, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }
}

/// The property that names the show in a desktop's mixer.
pub fn named(key: Prop) -> Props {
    let mut props = Props::new();
    props.set(key, CString::from(c"World Tree"));
    let process = CString::new(std::process::id().to_string());
    props.set(Prop::ApplicationProcessId, process.unwrap_or_default());
    props
}
