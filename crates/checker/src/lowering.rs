//! JavaScript for the next edition of the language, rewritten by TypeScript for that of 2022.

use ngcast_project::Output;
use serde::Deserialize;
use serde_json::json;

use crate::{CheckerError, Session};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Transpiled {
    output_text: String,
    source_map_text: Option<String>,
}

impl Session {
    /// Rewrites the standard decorators, `accessor` and `using` of a module, with helpers of its
    /// own or from `tslib`. The source map leads into `code`. No project need be loaded.
    ///
    /// # Errors
    /// If TypeScript fails.
    pub fn lower_to_es2022(
        &mut self,
        code: &str,
        uses_tslib: bool,
    ) -> Result<Output, CheckerError> {
        // The numbers of `ScriptTarget.ES2022` and `ModuleKind.ES2022`.
        let options = json!({
            "target": 9,
            "module": 7,
            "importHelpers": uses_tslib,
            "verbatimModuleSyntax": true,
            "sourceMap": true,
        });
        let params = json!({"input": code, "options": {"compilerOptions": options}});
        let Transpiled { output_text, source_map_text } = self.call("transpileModule", &params)?;
        let end = output_text.rfind("//# sourceMappingURL=").unwrap_or(output_text.len());
        Ok(Output { code: output_text[..end].into(), map: source_map_text })
    }
}
