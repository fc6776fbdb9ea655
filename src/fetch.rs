//! Fetches a page and the files that it links to, without ever leaving its site.
//!
//! A page is a stranger's, so neither its links nor its redirects may lead to another host, another port or a
//! local file. The site is the host that the person named, with or without `www.`, and its subdomains. Plain
//! http may move to https, but not back.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use typein_engine::{File, read_bounded};
use ureq::Agent;
use ureq::tls::TlsConfig;
use url::Url;

/// The most links that are followed from one page. Links on the linked pages are not followed.
pub const MOST_LINKS: usize = 12;
const MOST_REDIRECTS: usize = 5;
/// For one request, from connecting to the last byte.
const REQUEST_TIME: Duration = Duration::from_secs(30);
/// For a page and all its links.
const VISIT_TIME: Duration = Duration::from_secs(120);

pub struct Site {
    agent: Agent,
    /// The address that the person gave.
    home: Url,
    /// What the page's links are relative to: where it was found, unless it names a base.
    page: Url,
    deadline: Instant,
}

impl Site {
    /// The file is named by its address, without a user's name or password.
    pub fn visit(address: &str) -> Result<(Self, File)> {
        let home = Url::parse(address).with_context(|| address.to_owned())?;
        #[allow(deprecated, reason = "the provider that replaces it takes minutes to compile")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .max_redirects(0)
            .http_status_as_error(false)
            .user_agent(concat!("typein/", env!("CARGO_PKG_VERSION")));
        let agent = config.build().new_agent();
        let site = Self { agent, page: home.clone(), home, deadline: Instant::now() + VISIT_TIME };
        let (page, fetched) = site.get(site.home.clone()).with_context(|| name(&site.home))?;
        Ok((Self { page, ..site }, fetched))
    }

    /// Takes the page's `<base>`. As in a browser, one that is no address is ignored.
    pub fn rebase(&mut self, base: &str) {
        if let Ok(base) = self.page.join(base) {
            self.page = base;
        }
    }

    /// Fetches what a link on the page leads to.
    pub fn follow(&self, link: &str) -> Result<File> {
        let target = self.page.join(link).with_context(|| format!("{link:.200}"))?;
        let fetch = || {
            ensure!(is_same_site(&self.home, &target), "it is not on this site");
            Ok(self.get(target.clone())?.1)
        };
        fetch().with_context(|| name(&target))
    }

    fn get(&self, mut address: Url) -> Result<(Url, File)> {
        for _ in 0..=MOST_REDIRECTS {
            address.set_fragment(None);
            let time = self.deadline.saturating_duration_since(Instant::now()).min(REQUEST_TIME);
            ensure!(!time.is_zero(), "the site took more than {} seconds in all", VISIT_TIME.as_secs());
            let response =
                self.agent.get(address.as_str()).config().timeout_global(Some(time)).build().call()?;
            let status = response.status();
            if status.is_success() {
                let content_type = response.headers().get("content-type").and_then(|it| it.to_str().ok());
                let content_type = content_type.map(str::to_owned);
                let bytes = read_bounded(response.into_body().into_reader())?;
                return Ok((address.clone(), File { name: name(&address), bytes, content_type }));
            }
            let location = response.headers().get("location").filter(|_| status.is_redirection());
            let location = location.with_context(|| format!("the server answers {status}"))?;
            address = address.join(&String::from_utf8_lossy(location.as_bytes()))?;
            ensure!(is_same_site(&self.home, &address), "it redirects to another site, {}", name(&address));
        }
        bail!("it redirects more than {MOST_REDIRECTS} times")
    }
}

fn is_same_site(home: &Url, other: &Url) -> bool {
    let same_host = match (home.domain(), other.domain()) {
        (Some(home), Some(other)) => {
            let site = home.strip_prefix("www.").filter(|site| site.contains('.')).unwrap_or(home);
            other.strip_suffix(site).is_some_and(|prefix| prefix.is_empty() || prefix.ends_with('.'))
        }
        _ => home.host() == other.host(),
    };
    same_host && home.port() == other.port() && [home.scheme(), "https"].contains(&other.scheme())
}

fn name(address: &Url) -> String {
    let mut shown = address.clone();
    // These fail only for an address that can have neither.
    let _ = (shown.set_username(""), shown.set_password(None));
    shown.set_fragment(None);
    format!("{:.300}", shown.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_is_its_host_and_subdomains_on_one_port() {
        let home = Url::parse("http://www.archive.example/issue/1.html").unwrap();
        let stays = |link: &str| is_same_site(&home, &home.join(link).unwrap());
        for link in ["../a.bas", "//archive.example/a", "https://files.archive.example/a"] {
            assert!(stays(link), "{link}");
        }
        for link in [
            "//notarchive.example/",
            "//archive.example.other.example/",
            "//archive.example:81/",
            "file:///a",
        ] {
            assert!(!stays(link), "{link}");
        }
        assert!(!stays("ftp://archive.example/a") && !stays("http://archive.example@other.example/"));
    }

    #[test]
    fn https_never_falls_back_to_http() {
        let [secure, plain] =
            ["https://a.example/", "http://a.example/"].map(|text| Url::parse(text).unwrap());
        assert!(is_same_site(&plain, &secure) && !is_same_site(&secure, &plain));
    }

    #[test]
    fn a_password_is_not_shown() {
        assert_eq!(name(&Url::parse("http://me:secret@a.example/b#c").unwrap()), "http://a.example/b");
    }
}
