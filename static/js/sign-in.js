// The server marks the link that it opens in the GM's own browser, which saves them a click.
if (location.hash === "#now") {
  const form = document.getElementById("sign-in");
  form.action = location.pathname; // Or the redirect would carry the fragment along.
  form.requestSubmit();
}
