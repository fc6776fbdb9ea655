//! Serves the built page to this computer alone. A request can name only a file inside the folder.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, ListenAddr, Request, Response};

pub struct Server {
    http: tiny_http::Server,
    site: PathBuf,
}

impl Server {
    pub fn new(site: &Path, port: u16) -> Result<Self> {
        let http = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port));
        let http =
            http.map_err(|cause| anyhow!("cannot serve on port {port}: {cause}; try another --port"))?;
        Ok(Self { http, site: site.to_owned() })
    }

    pub fn address(&self) -> ListenAddr {
        self.http.server_addr()
    }

    pub fn run(&self) {
        for request in self.http.incoming_requests() {
            // A browser that hangs up is no reason to stop.
            let _ = self.answer(request);
        }
    }

    fn answer(&self, request: Request) -> std::io::Result<()> {
        let Some(path) = self.file(request.url()) else {
            return request.respond(Response::from_string("Not found").with_status_code(404));
        };
        let header = Header::from_bytes("Content-Type", media_type(&path)).expect("the header is ASCII");
        request.respond(Response::from_file(File::open(path)?).with_header(header))
    }

    fn file(&self, url: &str) -> Option<PathBuf> {
        let name = url.split('?').next()?.strip_prefix('/')?;
        let name = Path::new(if name.is_empty() { "index.html" } else { name });
        let is_inside = name.components().all(|part| matches!(part, Component::Normal(_)));
        Some(self.site.join(name)).filter(|path| is_inside && path.is_file())
    }
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        Some("xz") => "application/x-xz",
        _ => "text/plain; charset=utf-8",
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use super::*;

    #[test]
    fn only_the_folder_is_served_and_only_on_localhost() {
        let scratch = tempfile::tempdir().unwrap();
        let site = scratch.path().join("site");
        fs::create_dir(&site).unwrap();
        fs::write(site.join("index.html"), "the page").unwrap();
        fs::write(scratch.path().join("beside"), "not the page").unwrap();
        let server = Server::new(&site, 0).unwrap();
        let address = server.address().to_ip().unwrap();
        assert!(address.ip().is_loopback());

        let get = |url: &str| {
            let mut stream = TcpStream::connect(address).unwrap();
            write!(stream, "GET {url} HTTP/1.0\r\n\r\n").unwrap();
            server.answer(server.http.recv().unwrap()).unwrap();
            let mut response = String::new();
            stream.read_to_string(&mut response).unwrap();
            response
        };
        let page = get("/?seed=1");
        assert!(page.contains("text/html") && page.ends_with("the page"), "{page}");
        for url in ["/../beside", &format!("/{}", scratch.path().join("beside").display()), "/missing"] {
            assert!(get(url).ends_with("Not found"), "{url}");
        }
    }
}
