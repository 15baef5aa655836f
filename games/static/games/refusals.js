// Writes that the server would not store. It says why and offers ways on; a person chooses.
import { fill } from "./choice.js";
import { $, guard, make, on, parse, plainButton, tell, toast } from "./page.js";
import { changed, drop, push, relink } from "./queue.js";
import { here, sheetNow } from "./waiting.js";

export function refusals() {
  return here()
    .filter((item) => item.refusal)
    .map((item) => {
      const notice = parse(item.refusal).firstElementChild;
      notice.id = `notice-${item.token}`;
      if (item.result && !item.theirs) {
        $("p", notice).after(make("p", "", `Not saved: ${item.result.text}`));
        if ($("#entry"))
          $(".actions", notice).append(plainButton("Change it", () => enterAgain(item)));
      }
      return notice;
    });
}

function enterAgain(item) {
  if (here().at(-1).token !== item.token)
    return toast("Later results are waiting behind this one. Undo them first.");
  drop(item);
  fill(item.fields);
  changed();
  tell("refilled");
}

on("submit", (event) => {
  const form = event.target;
  const item = here().find(({ token }) => form.closest(`#notice-${token}`));
  if (!item) return;
  event.preventDefault();
  guard(); // the controls are about to move up under the finger
  if ("drop" in form.dataset) {
    drop(item, item.theirs || item.after);
    return changed();
  }
  const data = new FormData(form);
  const token = data.get("token");
  const adds = item.result && !form.dataset.becomes;
  // An agreed result held nothing up, so it goes behind whatever has been entered since.
  const after = item.agreed ? sheetNow().after : data.get("after");
  drop(item, adds ? token : item.theirs || undefined);
  if (adds && !item.agreed) relink({ ...item, token: after }, token);
  push({
    token,
    number: item.number,
    ...(item.agreed || { order: item.order }),
    path: form.action.replace(/.*\/s\/\d+\//, ""),
    fields: [...data].filter(([name]) => !["csrfmiddlewaretoken", "token", "after"].includes(name)),
    ...(adds ? { result: item.result, after } : { undoes: item.undoes }),
  });
});
