// Whatever keeps the page from starting, the visitor gets a sentence.

import("./page.js").catch((error) => {
  console.error(error);
  document.body.dataset.state = "failed";
});
