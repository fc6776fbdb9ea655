// The page's tests, in a headless browser against the built site. They need `cargo xtask web` and `cargo build`.

import "./article";
import "./games";
import "./keeping";
import "./phone";
import "./pictures";
import "./playing";
import "./receiving";
import "./safety";
import "./tabs";
import "./trials";
import "./versions";
