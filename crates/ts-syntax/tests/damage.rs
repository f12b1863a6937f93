//! Half-typed files.

use ngcast_files::SourceFile;
use ngcast_ts_syntax::{Framework, Module, ModuleId};
use proptest::{prelude::*, test_runner::RngSeed};

const CART: &str = "import { Item } from './item';
export enum Size { Small = 1, Large }
export class Cart<T extends Item> {
  name = 'é';
  add(item: T): void {
    this.items.push({ item, size: Size.Small });
  }
}
export class Till {}";

#[test]
fn a_class_of_a_declaration_file_that_is_cut_short_ends_with_the_text() {
    let text = "declare class Cart { add(): void;";
    let module = Module::parse(ModuleId(0), SourceFile::new("a.d.ts", text), Framework::NONE);
    assert_eq!(module.text(module.classes[0].range), text);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_class_lies_in_the_text(start in 0..CART.len(), length in 0..200_usize) {
        let [start, end] = [start, start + length].map(|at| CART.floor_char_boundary(at));
        let text = [&CART[..start], &CART[end..]].concat();
        let module = Module::parse(ModuleId(0), SourceFile::new("a.ts", &*text), Framework::NONE);
        for class in &module.classes {
            prop_assert!(usize::from(class.range.end()) <= text.len());
            prop_assert_eq!(module.text(class.name_range), class.name.as_str());
        }
    }

    #[test]
    fn a_statement_that_is_cut_short_loses_no_class(kept in 0..40_usize) {
        let statement = "this.items.push(item, this.name, Size.Small);";
        let text = CART.replace("this.items.push({ item, size: Size.Small });", &statement[..kept]);
        let module = Module::parse(ModuleId(0), SourceFile::new("a.ts", text), Framework::NONE);
        let names: Vec<_> = module.classes.iter().map(|class| class.name.as_str()).collect();
        prop_assert_eq!(names, ["Cart", "Till"]);
    }
}
