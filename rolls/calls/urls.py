from django.urls import path

from . import views

urlpatterns = [
    path("call/<mode>/", views.new, name="new_call"),
    path("calls/<call_id>/answer/<character_id>/", views.answer, name="answer"),
    path("calls/<call_id>/help/<character_id>/", views.help_out, name="help"),
    path("calls/<call_id>/heave/<character_id>/", views.roll_strength, name="roll_strength"),
    path("calls/<call_id>/let-try/<character_id>/", views.let_try, name="let_try"),
    path("calls/<call_id>/lead/", views.lead, name="lead"),
    path("calls/<call_id>/rest/", views.roll_rest, name="roll_rest"),
    path("calls/<call_id>/reveal/", views.reveal, name="reveal_call"),
    path("calls/<call_id>/reset/", views.reset, name="reset_obstacle"),
    path("calls/<call_id>/cancel/", views.cancel, name="cancel_call"),
    path("calls/<call_id>/repeat/", views.repeat, name="repeat_call"),
]
