from django.urls import path

from . import views

urlpatterns = [path("c/<campaign_id>/statistics/", views.statistics, name="statistics")]
