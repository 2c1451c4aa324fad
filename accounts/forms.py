from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm, UsernameField

from accounts.models import GM


class SignInForm(AuthenticationForm):
    username = UsernameField(label="Name", widget=forms.TextInput({"autofocus": True}))
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That name and password do not match."
    }


def new_password_field(label: str) -> forms.CharField:
    """Typed once: a slip is mended with a sign-in link."""
    return forms.CharField(
        label=label,
        strip=False,
        help_text="At least 8 characters, and not a common one.",
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class SignUpForm(forms.Form):
    username = UsernameField(
        label="Name",
        max_length=150,
        help_text="Letters, digits and @ . + - _",
        validators=[GM.username_validator],
        widget=forms.TextInput({"autofocus": True}),
    )
    password = new_password_field("Password")

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if GM.objects.filter(username__iexact=name).exists():
            raise forms.ValidationError("Another GM already has that name.")
        return name


class PasswordForm(forms.Form):
    old_password = forms.CharField(
        label="Current password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    new_password = new_password_field("New password")

    def __init__(self, gm: GM, *args: Any, ask_for_old: bool) -> None:
        super().__init__(*args)
        self.gm = gm
        if not ask_for_old:
            del self.fields["old_password"]

    def clean_old_password(self) -> None:
        if not self.gm.check_password(self.cleaned_data["old_password"]):
            raise forms.ValidationError("That is not your current password.")


class TokenForm(forms.Form):
    name = forms.CharField(
        label="What is it for?",
        max_length=100,
        widget=forms.TextInput({"placeholder": "Stream deck"}),
    )
