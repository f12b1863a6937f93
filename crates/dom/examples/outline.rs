//! Reads NUL-separated templates from stdin and prints the outline of each on a line.

#[path = "../tests/dom/outline.rs"]
mod outline;

fn main() -> std::io::Result<()> {
    let options = ngcast_dom::ParseOptions::default();
    for template in std::io::read_to_string(std::io::stdin())?.split('\0') {
        println!("{}", outline::outline(template, &options));
    }
    Ok(())
}
