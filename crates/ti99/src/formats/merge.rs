//! Merges a file that two runs appended records to.

use typein_machine::Merge;

use super::file::{Contents, TiFile};

pub fn merge(files: Merge<&[u8]>) -> Option<Vec<u8>> {
    // What has no header is the printer's text.
    let Some(ours) = TiFile::read(files.ours) else { return files.appended() };
    let TiFile { name, contents: Contents::Records(layout, _) } = ours.ok()? else { return None };
    let records = files.decode(|bytes| match TiFile::read(bytes)?.ok()?.contents {
        Contents::Records(own, records) if own == layout => Some(records),
        _ => None,
    })?;
    let Merge { base, ours, theirs } = &records;
    let records = Merge { base: base.as_deref(), ours, theirs }.appended()?;
    Some(TiFile { name, contents: Contents::Records(layout, records) }.to_tifiles())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::file::Layout;

    fn file(records: &str) -> Vec<u8> {
        let records = records.split(' ').map(Vec::from).collect();
        TiFile { name: "LOG".into(), contents: Contents::Records(Layout::TEXT, records) }.to_tifiles()
    }

    #[test]
    fn the_records_of_both_runs_are_kept() {
        let [base, ours, theirs] = ["ANN", "ANN CY", "ANN BO"].map(file);
        assert_eq!(merge(Merge { base: Some(&base), ours: &ours, theirs: &theirs }), Some(file("ANN BO CY")));
    }
}
