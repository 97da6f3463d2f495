import { openPrivateLink } from "../net/links.js";
import { go } from "../router.js";
import { form, textField } from "../ui/forms.js";
import { t } from "../ui/i18n.js";

/** Where a race's code is typed, or a link pasted. */
export function codeForm() {
  /** @param {import("../ui/forms.js").Values} values */
  const enter = ({ code }) => {
    if (openPrivateLink(code)) return;
    const pasted = code.match(/\/[rlc]\/\S+/)?.[0];
    if (!code.trim()) throw new Error(t("Type the code that your friend sees in the lobby."));
    if (!pasted && code.includes("/"))
      throw new Error(t("That link is not of a race, a cup or a league."));
    go(pasted ?? `/r/${encodeURIComponent(code.trim())}`);
  };
  const attributes = {
    placeholder: t("Race code"),
    autocapitalize: "characters",
    spellcheck: "false",
  };
  const element = form(t("Join"), enter, textField(t("Have a code?"), "code", attributes));
  element.classList.add("inline");
  return element;
}
